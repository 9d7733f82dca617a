// Let SQLite work on the learner's files.
//
// JupyterLite gives each open file a private copy, and stores it only when it is closed. But a
// database asks for the size of what it has written, is opened twice, and may never be closed.

const READ_AND_WRITE = 2; // O_RDWR, which `open(name)` and `open(name, "w")` do not use.

export function supportDatabases(drive) {
  if (!drive.API) return; // It is not JupyterLite's drive, but an ordinary folder.
  const [streams, nodes] = [drive.stream_ops, drive.node_ops];
  const [open, write, close] = [streams.open, streams.write, streams.close].map((method) =>
    method.bind(streams),
  );
  const inMemory = drive.FS.filesystems.MEMFS.stream_ops;
  const { getattr, setattr } = nodes;
  const shared = new Map(); // For each open database's node, its one copy and who has it open.

  streams.open = (stream) => {
    open(stream);
    if (stream.file && stream.flags & READ_AND_WRITE && !shared.has(stream.node)) {
      shared.set(stream.node, { file: { ...stream.file, format: "base64" }, users: new Set() });
    }
    const database = shared.get(stream.node);
    if (database) stream.file = database.file;
    database?.users.add(stream);
  };
  streams.write = (stream, ...what) => {
    const database = shared.get(stream.node);
    const store = () => {
      database.storing = null;
      drive.API.put(drive.realPath(stream.node), database.file);
    };
    if (database) database.storing ??= setTimeout(store); // As soon as Python is idle.
    return write(stream, ...what);
  };
  // SQLite maps only its index of the log into memory, and makes that index anew when it starts.
  streams.mmap = ({ node, file }, ...part) =>
    inMemory.mmap({ node: { mode: node.mode, contents: file.data } }, ...part);
  streams.close = (stream) => {
    close(stream);
    const database = shared.get(stream.node);
    if (database?.users.delete(stream) && !database.users.size) {
      clearTimeout(database.storing);
      shared.delete(stream.node);
    }
  };
  nodes.getattr = (node) => {
    const file = shared.get(node.node ?? node)?.file;
    return { ...getattr(node), ...(file && { size: file.data.length }) };
  };
  nodes.setattr = (node, attributes) => {
    const file = shared.get(node.node ?? node)?.file;
    if (file && attributes.size !== undefined) {
      const resized = new Uint8Array(attributes.size);
      resized.set(file.data.subarray(0, attributes.size));
      file.data = resized;
    }
    setattr(node, attributes);
  };
}
