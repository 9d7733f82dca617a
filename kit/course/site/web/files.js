// Give Python a course's data files byte for byte, and give everyone the language in use.
//
// JupyterLite reads a published file by its name: as JSON, or as UTF-8. So a .jsonl file cannot be
// read at all, a large number in JSON is rounded, and text in another encoding is damaged. It has
// no public way to change that. Its version is fixed in pyproject.toml, and a test covers this.

export function readFilesExactly(contents, edition) {
  const drive = contents._defaultDrive;
  const published = drive._getServerContents.bind(drive);
  drive._getServerContents = async (path, options) => {
    const listed = await published(path, { content: false });
    if (!listed || listed.type === "directory") return published(path, options);
    const file = { ...listed, size: edition.translated[listed.path] ?? listed.size };
    if (!options?.content) return file;
    const response = await fetch(edition.addressOf(file.path));
    if (!response.ok) return null;
    if (file.type === "notebook") {
      return { ...file, format: "json", mimetype: "application/json", content: await response.json() };
    }
    return { ...file, format: "base64", content: base64(await response.arrayBuffer()) };
  };
}

function base64(buffer) {
  return btoa(new Uint8Array(buffer).reduce((text, byte) => text + String.fromCharCode(byte), ""));
}
