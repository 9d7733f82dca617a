// Give Python a course's data files byte for byte.
//
// JupyterLite reads a published file by its name: as JSON, or as UTF-8. So a .jsonl file cannot be
// read at all, a large number in JSON is rounded, and text in another encoding is damaged. It has
// no public way to change that. Its version is fixed in pyproject.toml, and a test covers this.

export function readFilesExactly(contents, site) {
  const drive = contents._defaultDrive;
  const published = drive._getServerContents.bind(drive);
  drive._getServerContents = async (path, options) => {
    const file = await published(path, { content: false });
    if (!options?.content || file?.type !== "file") return published(path, options);
    const response = await fetch(`${site}files/${encodeURI(path)}`);
    if (!response.ok) return null;
    return { ...file, format: "base64", content: base64(await response.arrayBuffer()) };
  };
}

function base64(buffer) {
  return btoa(new Uint8Array(buffer).reduce((text, byte) => text + String.fromCharCode(byte), ""));
}
