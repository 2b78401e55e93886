// Files that are picked, dropped or pasted.

/** What `Received` in transfer.rs reads. */
interface Received {
  files: [name: string, text: string][];
  refusals: string[];
  isFolder: boolean;
}

const LARGEST_FILE = 16 << 20;
const MANIFEST = /\.(ya?ml|json)$/iu;
const IGNORED_FOLDER = /^(\..*|node_modules)$/u;

let listener: (json: string) => void = () => {};

export function listenForFiles(onFiles: (json: string) => void): void {
  listener = onFiles;
  // Unless the last of these was cancelled, the browser opens the file by itself.
  addEventListener("dragenter", acceptFiles, true);
  addEventListener("dragover", acceptFiles, true);
  addEventListener("drop", onDrop, true);
  addEventListener("paste", onPaste, true);
}

export function pickFiles(): void {
  pick({ multiple: true, accept: ".yaml,.yml,.json" });
}

export function pickFolder(): void {
  pick({ webkitdirectory: true });
}

function pick(options: { multiple: true; accept: string } | { webkitdirectory: true }): void {
  const input = Object.assign(document.createElement("input"), { type: "file" }, options);
  input.addEventListener("change", () => {
    const picked = [...(input.files ?? [])];
    void receive(picked.map((file) => [file.webkitRelativePath || file.name, file]));
  });
  input.click();
}

function acceptFiles(event: DragEvent): void {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
}

function onDrop(event: DragEvent): void {
  if (event.dataTransfer?.types.includes("Files")) take(event, event.dataTransfer);
}

/** Text that is pasted outside any field becomes a file. */
function onPaste(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text/plain");
  if (event.clipboardData?.files.length) {
    take(event, event.clipboardData);
  } else if (text && !document.activeElement?.closest("input, textarea, dialog, .monaco-editor")) {
    void receive([["pasted.yaml", new Blob([text])]]);
  }
}

function take(event: Event, transfer: DataTransfer): void {
  event.preventDefault();
  event.stopPropagation();
  // The items are gone once the event has been handled.
  const found = [...transfer.items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return walk(entry);
    return Promise.resolve<[string, Blob][]>(file ? [[file.name, file]] : []);
  });
  void Promise.all(found).then((lists) => receive(lists.flat()));
}

async function walk(entry: FileSystemEntry): Promise<[string, Blob][]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...both) => (entry as FileSystemFileEntry).file(...both));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const rest = async (): Promise<FileSystemEntry[]> => {
    const batch = await new Promise<FileSystemEntry[]>((...both) => reader.readEntries(...both));
    return batch.length > 0 ? [...batch, ...(await rest())] : [];
  };
  const inner = (await rest()).filter(({ name }) => !IGNORED_FOLDER.test(name));
  return (await Promise.all(inner.map(walk))).flat();
}

async function receive(found: [string, Blob][]): Promise<void> {
  const received: Received = {
    files: [],
    refusals: [],
    isFolder: found.some(([name]) => name.includes("/")),
  };
  const reading = found
    .filter(([name]) => isWanted(name))
    .map(async ([name, file]) => {
      try {
        received.files.push([name, await read(file)]);
      } catch (error) {
        received.refusals.push(`${name} ${(error as Error).message}`);
      }
    });
  await Promise.all(reading);
  listener(JSON.stringify(received));
}

/** A file that is named is taken whatever it is called. */
function isWanted(path: string): boolean {
  const inside = path.split("/").slice(1);
  return (
    inside.length === 0 ||
    (MANIFEST.test(path) && !inside.some((part) => IGNORED_FOLDER.test(part)))
  );
}

async function read(file: Blob): Promise<string> {
  if (file.size > LARGEST_FILE) throw new Error("is larger than 16 MiB");
  // Unlike `Blob.text`, this heeds a byte order mark.
  const reader = new FileReader();
  reader.readAsText(file);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  if (typeof reader.result !== "string") throw new Error("cannot be read");
  if (reader.result.includes("\uFFFD") || reader.result.includes("\0")) {
    throw new Error("is not UTF-8 text");
  }
  return reader.result;
}
