import { proxyFromEnvironment } from './proxy';

const PROXY = 'http://proxy.example:3128';

test.each([
  ['https://api.lab.example:6443', '', PROXY],
  ['https://api.lab.example:6443', 'other.example, lab.example', undefined],
  ['https://api.lab.example:6443', '.lab.example', undefined],
  ['https://api.lab.example:6443', '*.LAB.example', undefined],
  ['https://api.lab.example:6443', 'lab.example:6443', undefined],
  ['https://api.lab.example:6443', 'lab.example:443', PROXY],
  ['https://api.lab.example:6443', 'b.example', PROXY],
  ['https://api.lab.example:6443', '*', undefined],
  ['https://192.0.2.7:6443', '192.0.2.0/24', undefined],
  ['https://192.0.2.7:6443', '198.51.100.0/24,192.0.2.0/99,::/0', PROXY],
  ['https://[2001:db8::1]:6443', '2001:db8::/32', undefined],
  ['https://127.0.0.1:6443', '', undefined],
  ['https://localhost:6443', '', undefined],
  ['http://api.lab.example', '', undefined],
])('%s with NO_PROXY=%s goes through %s', (server, NO_PROXY, expected) => {
  expect(proxyFromEnvironment(new URL(server), { https_proxy: 'proxy.example:3128', NO_PROXY })).toBe(
    expected,
  );
});
