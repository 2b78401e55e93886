// The page's commands, in Monaco's palette and on the keyboard.
import * as monaco from "monaco-editor/editor";

/** As in commands.rs. */
export interface Command {
  label: string;
  keys: string;
}

export function registerCommands(
  editor: monaco.editor.IStandaloneCodeEditor,
  commands: Command[],
  run: (index: number) => void,
): monaco.IDisposable[] {
  // Monaco's bindings hold only while it has the focus, so they just tell the palette what to show.
  const onKey = (event: KeyboardEvent) => {
    const index = commands.findIndex(({ keys }) => keys === pressed(event));
    if (index === -1 || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    event.stopPropagation();
    run(index);
  };
  addEventListener("keydown", onKey, true);
  const actions = commands.map(({ label, keys }, index) =>
    editor.addAction({
      id: `foresail.${index}`,
      label,
      keybindings: keys ? [keybinding(keys)] : [],
      run: () => run(index),
    }),
  );
  return [...actions, { dispose: () => removeEventListener("keydown", onKey, true) }];
}

function pressed(event: KeyboardEvent): string | undefined {
  const hasLeader = navigator.platform.startsWith("Mac") ? event.metaKey : event.ctrlKey;
  // On Windows, AltGr arrives as Ctrl and Alt, and types a character.
  if (!hasLeader || event.getModifierState("AltGraph")) return undefined;
  const key = /^[a-z]$/iu.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code;
  return `${event.altKey ? "Alt+" : ""}${event.shiftKey ? "Shift+" : ""}${key}`;
}

function keybinding(keys: string): number {
  const known: Record<string, unknown> = {
    ...monaco.KeyCode,
    Alt: monaco.KeyMod.Alt,
    Shift: monaco.KeyMod.Shift,
  };
  return keys.split("+").reduce((all, key) => all | Number(known[key]), monaco.KeyMod.CtrlCmd);
}
