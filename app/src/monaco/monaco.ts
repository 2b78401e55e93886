// The script that holds Monaco. It adds the editor to what browser.ts offers.
import { Editor } from "./facade";

declare const foresail: object;

Object.assign(foresail, { Editor });
