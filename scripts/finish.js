// What follows Trunk's own build. Trunk would run two hooks at once, and these go in turn.
import { compress } from "./compress.js";
import { nameEngine } from "./name-engine.js";

const { TRUNK_PROFILE, TRUNK_STAGING_DIR = "", TRUNK_DIST_DIR = "" } = process.env;

await nameEngine(TRUNK_STAGING_DIR);
if (TRUNK_PROFILE === "release") await compress(TRUNK_STAGING_DIR, TRUNK_DIST_DIR);
