//! The small languages inside a manifest.
