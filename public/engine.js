// Starts the engine's worker. Trunk does not hash its files, so each takes this one's build id.

/** @param {string} file */
const versioned = (file) => new URL(file + location.search, location.href).href;

import(versioned("foresail-worker.js"))
  .then((worker) => worker.default({ module_or_path: versioned("foresail-worker_bg.wasm") }))
  .catch(reportError);
