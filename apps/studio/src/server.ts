import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { InputError } from '@edgewise/core';
import type { Site } from './site.js';

const LOOPBACK = '127.0.0.1';
/** Another site can point its own name at this machine, but it cannot change the name that the browser sends. */
const OWN_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

const MEDIA_TYPES: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.txt': 'text/plain; charset=utf-8',
  '.wasm': 'application/wasm',
};

const HEADERS = {
  'Cache-Control': 'no-store',
  'Content-Security-Policy': "frame-ancestors 'none'",
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

/** Serves the site on loopback, and gives its address. Port 0 is any free port. */
export async function serve(site: Site, port: number): Promise<string> {
  const server = createServer((request, response) => respond(site, request, response));
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'EADDRINUSE' && code !== 'EACCES') throw error;
    const problem = code === 'EACCES' ? `You may not listen on port ${port}.` : `Port ${port} is in use.`;
    throw new InputError(problem, 'Choose another, or leave out --port.');
  }
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
}

function respond(site: Site, { headers, method, url = '' }: IncomingMessage, response: ServerResponse): void {
  const send = (status: number, body: Uint8Array | string, extension: string = '.txt'): void => {
    const type = MEDIA_TYPES[extension] ?? 'application/octet-stream';
    response.writeHead(status, { ...HEADERS, 'Content-Type': type }).end(body);
  };
  if (!OWN_HOST.test(headers.host ?? ''))
    return send(403, `The studio answers only at ${LOOPBACK} and localhost.\n`);
  if (method !== 'GET' && method !== 'HEAD') {
    response.setHeader('Allow', 'GET, HEAD');
    return send(405, 'The studio takes no uploads.\n');
  }
  const name = url.split('?')[0].slice(1) || 'index.html';
  const file = site.files().get(name);
  return file === undefined ? send(404, 'There is no such file.\n') : send(200, file, extname(name));
}
