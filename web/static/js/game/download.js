// Fetches and compiles the engine. The page runs this module ahead of the others, and it
// imports none, so that a slow line is never idle while they find each other.

/** @type {(fraction: number) => void} */
let onProgress = () => {};
let progress = 0;

/** @param {Response} response */
async function count(response) {
  const [reader, size] = [response.body?.getReader(), Number(response.headers.get('Decoded-Length'))];
  let loaded = 0;
  for (let part; reader && !(part = await reader.read()).done; ) {
    loaded += part.value.length;
    if (size) onProgress((progress = Math.min(loaded / size, 1)));
  }
}

async function download() {
  // A guest is waiting for the engine, and anybody else for the home screen.
  const priority = /^#[^/]/.test(location.hash) ? 'high' : 'low';
  const response = await fetch(new URL('../../engine/highlow.wasm', import.meta.url), { priority });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  count(response.clone()).catch(() => {}); // the other copy fails too
  return WebAssembly.compileStreaming(response); // not a wrapper, for which the browser would cache no compiled code
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let first = download();
first.catch(() => {}); // until somebody asks for it

/** @param {typeof onProgress} watcher */
export function compiledEngine(watcher) {
  const engine = first ?? download();
  if (first) watcher(progress); // what came before anybody watched
  [first, onProgress] = [undefined, watcher];
  return engine;
}
