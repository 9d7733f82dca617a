// Read the archives that bundle.py writes. Python's `tarfile` would take three times as long.

export function unpack(pyodide, archive, folder) {
  const packed = pyodide.toPy(archive);
  const unpacked = pyodide.pyimport("lzma").decompress(packed);
  const bytes = unpacked.toJs();
  for (const copy of [packed, unpacked]) copy.destroy();

  let start = bytes.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, start)))) {
    const path = `${folder}/${name}`;
    pyodide.FS.mkdirTree(pyodide.PATH.dirname(path));
    pyodide.FS.writeFile(path, bytes.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}
