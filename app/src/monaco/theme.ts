// Monaco in the page's colours, light or dark.
import * as monaco from "monaco-editor/editor";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function followTheme(): monaco.IDisposable {
  const following = new AbortController();
  addEventListener("themechange", applyTheme, { signal: following.signal });
  systemIsDark.addEventListener("change", applyTheme, { signal: following.signal });
  applyTheme();
  return { dispose: () => following.abort() };
}

function applyTheme(): void {
  const theme = document.documentElement.style.colorScheme;
  const isDark = theme ? theme === "dark" : systemIsDark.matches;
  monaco.editor.defineTheme("foresail", {
    base: isDark ? "vs-dark" : "vs",
    inherit: true,
    rules: [
      { token: "type", foreground: colour("accent") },
      { token: "string", foreground: colour("ink") },
      { token: "string.yaml", foreground: colour("ink") },
      { token: "comment", foreground: colour("muted"), fontStyle: "italic" },
      { token: "number", foreground: colour("success") },
      { token: "keyword", foreground: colour("success") },
    ],
    colors: {
      "editor.background": colour("surface"),
      "editor.foreground": colour("ink"),
      "editor.lineHighlightBackground": colour("sunken"),
      "editor.lineHighlightBorder": colour("sunken"),
      "editorIndentGuide.background1": colour("hover"),
      "editorLineNumber.foreground": colour("muted"),
      "editorLineNumber.activeForeground": colour("ink"),
      "editor.rangeHighlightBackground": `${colour("accent")}14`,
      "widget.border": colour("control-line"),
      "editorWidget.background": colour("sunken"),
      "editorWidget.border": colour("line"),
    },
  });
  monaco.editor.setTheme("foresail");
}

/** One of the page's variables in hex, which is all that Monaco takes. */
function colour(name: string): string {
  const probe = document.head.appendChild(document.createElement("meta"));
  probe.style.color = `var(--${name})`;
  const channels = getComputedStyle(probe).color.match(/\d+/gu) ?? [];
  probe.remove();
  return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, "0")).join("")}`;
}
