// The page's first script, with all that the Rust page calls in TypeScript. Trunk hashes this bundle's
// name, so the bindings cannot import it, and look in the global scope.
import { startEngine } from "./engine/worker";
import { layOut } from "./graph/layout";
import { editorLoaded } from "./monaco/loading";
import { nextTask } from "./next-task";
import { setTheme } from "./theme";
import * as receiving from "./workspace/receive";
import * as sending from "./workspace/send";

Object.assign(globalThis, {
  foresail: { editorLoaded, layOut, nextTask, setTheme, startEngine, ...receiving, ...sending },
});
