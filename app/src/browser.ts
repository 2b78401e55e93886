// All that the Rust page calls in TypeScript. Trunk hashes this bundle's name, so the bindings cannot
// import it, and look in the global scope.
import { layOut } from "./graph/layout";
import { Editor } from "./monaco/facade";
import { setTheme } from "./monaco/theme";
import * as receiving from "./workspace/receive";
import * as sending from "./workspace/send";

Object.assign(globalThis, { foresail: { Editor, layOut, setTheme, ...receiving, ...sending } });
