// JupyterLite's own way to `lab/` takes four more requests, and drops `?path=LESSON`.
location.replace(`lab/index.html${location.search}${location.hash}`);
