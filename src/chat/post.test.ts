import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { post } from './post';

// Jest cannot load the Kubernetes client, which only chooses the proxy here. The command's own test has it.
jest.mock('../kube/credentials', () => ({
  loadCredentials: async () => ({ agent: new (jest.requireActual('node:http').Agent)() }),
}));

/** Posts once to a loopback server that gives this answer. */
async function postTo(answer, limit) {
  const received = [];
  const server = createServer(async (request, response) => {
    received.push(JSON.parse(await text(request)));
    if (answer === 'reset') request.socket.destroy();
    else if (answer !== 'silence')
      response.writeHead(answer, { location: '/moved', 'retry-after': '7' }).end(request.url);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const failure = await post(
    new URL(`http://127.0.0.1:${server.address().port}/hooks/s3cret`),
    { text: 'a' },
    limit,
  );
  server.close().closeAllConnections();
  return { received, failure };
}

test.each([
  [200, null],
  [503, { problem: 'HTTP 503', isPassing: true, pause: 7000 }],
  [429, { problem: 'HTTP 429', isPassing: true, pause: 7000 }],
  ['reset', { problem: 'ECONNRESET', isPassing: true, pause: 0 }],
  [404, { problem: 'HTTP 404', isPassing: false, pause: 7000 }],
  [302, { problem: 'HTTP 302', isPassing: false, pause: 7000 }],
])('an answer of %s is told without the address, and no redirect is followed', async (answer, failure) => {
  expect(await postTo(answer)).toEqual({ received: [{ text: 'a' }], failure });
});

test('a server that never answers is given up', async () => {
  expect((await postTo('silence', 50)).failure).toEqual({ problem: 'no answer', isPassing: true, pause: 0 });
});
