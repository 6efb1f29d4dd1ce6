import { byId } from "./dom.js";

async function copyCommand() {
  const [button, command] = [byId("copy"), byId("command")];
  getSelection()?.selectAllChildren(command);
  try {
    await navigator.clipboard.writeText(command.textContent ?? "");
    button.textContent = "Copied";
  } catch {
    // Some browsers keep the clipboard from a local file, and the reader copies the selection.
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

byId("copy").addEventListener("click", copyCommand);
