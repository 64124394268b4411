// Usage: serve-plugin.ts PORT. Serves dist/ on loopback, for the console of start-console.sh.
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { fileUnder, sendFile } from '../src/viewer/server/files';

async function answer({ url = '' }: IncomingMessage, response: ServerResponse): Promise<void> {
  await sendFile(response, fileUnder('dist', url.replace(/\?.*/, '')));
}

createServer((request, response) => {
  answer(request, response).catch(() =>
    response.headersSent ? response.destroy() : response.writeHead(404).end(),
  );
}).listen(Number(process.argv[2]), '127.0.0.1');
