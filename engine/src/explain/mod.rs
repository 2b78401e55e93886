//! A run in words, for the command line and the app alike.

mod node;
