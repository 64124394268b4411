import fc from 'fast-check';
import { redact } from './redact';

const DIGEST = `sha256:${'5d'.repeat(32)}`;

const MASKED = [
  ['HTTP_PROXY=http://me:123/abc@proxy.test', 'HTTP_PROXY=http://***@proxy.test'],
  ["HTTP_PROXY='http://me:two words@proxy.test'", "HTTP_PROXY='http://***@proxy.test'"],
  ['{Username:me Password:hunter2}', '{Username:me Password:***}'],
  ['+ HTTPS_PROXY=http://me:hunter2@proxy.test:3128', '+ HTTPS_PROXY=http://***@proxy.test:3128'],
  ["+ HTTP_PROXY='http://me:p@ss/w#rd@proxy.test'", "+ HTTP_PROXY='http://***@proxy.test'"],
  ['a=http://u:one@h,b=https://u:two@h', 'a=http://***@h,b=https://***@h'],
  ['https_proxy=me:hunter2@proxy.test:3128', 'https_proxy=***@proxy.test:3128'],
  ['git clone https://s3cr3t@git.test/a.git', 'git clone https://***@git.test/a.git'],
  [`docker://me:hunter2@reg.test/os@${DIGEST}`, `docker://***@reg.test/os@${DIGEST}`],
  [
    'curl -H "Authorization: Bearer abc" https://a.test',
    'curl -H "Authorization: Bearer ***" https://a.test',
  ],
  ['Proxy-Authorization: Basic bWU6aHVudGVyMg==', 'Proxy-Authorization: Basic ***'],
  ['map[Authorization:[Bearer abc.def] Accept:[*/*]]', 'map[Authorization:[Bearer ***] Accept:[*/*]]'],
  ['Authorization: 0123456789abcdef', 'Authorization: ***'],
  ["curl -H 'X-Api-Key: abc' x", "curl -H 'X-Api-Key: ***' x"],
  ['buildah pull --creds me:hunter2 img', 'buildah pull --creds *** img'],
  ['skopeo copy --dest-creds=me:hunter2 a b', 'skopeo copy --dest-creds=*** a b'],
  ['podman login -u me -p hunter2 reg.test', 'podman login -u me -p *** reg.test'],
  ['curl -u me:hunter2 https://a.test', 'curl -u me:*** https://a.test'],
  ['register --org 1 --activationkey abc', 'register --org 1 --activationkey ***'],
  ["register --password 'two words' --auto", 'register --password *** --auto'],
  ['ENV DB_PASSWORD="two words" A=1', 'ENV DB_PASSWORD=*** A=1'],
  ['AWS_SECRET_ACCESS_KEY=abc/def', 'AWS_SECRET_ACCESS_KEY=***'],
  ['proxy_password = hunter2', 'proxy_password = ***'],
  ['  password: hunter2', '  password: ***'],
  ['{"auths":{"r":{"auth":"bWU6eA==","email":"a"}}}', '{"auths":{"r":{"auth":"***","email":"a"}}}'],
  ['msg="{\\"password\\": \\"hunter2\\"}"', 'msg="{\\"password\\": \\"***\\"}"'],
  ['GET /b?X-Amz-Signature=abc&access_token=def&n=1', 'GET /b?X-Amz-Signature=***&access_token=***&n=1'],
  [`logged in with sha256~${'a'.repeat(43)}`, 'logged in with ***'],
  [`got eyJ${'a'.repeat(20)}.${'b'.repeat(20)}.c now`, 'got *** now'],
  ["RUN echo 'core:hunter2' | chpasswd", "RUN echo 'core:***' | chpasswd"],
  [
    `-----BEGIN RSA PRIVATE KEY-----\n${'A'.repeat(64)}\n${'B'.repeat(30)}==\n-----END RSA PRIVATE KEY-----`,
    '-----BEGIN RSA PRIVATE KEY-----\n***\n***\n-----END RSA PRIVATE KEY-----',
  ],
];

const ORDINARY = [
  `initializing source docker://reg.test:5000/ocp/os@${DIGEST}: manifest unknown`,
  `docker://os:latest@${DIGEST}`,
  'unable to retrieve auth token: invalid username/password: unauthorized',
  'could not validate renderedImagePushSecret "push" for MachineOSConfig worker: secret push is not found',
  'Www-Authenticate: Bearer realm="https://reg.test/token"',
  'error getting authorization: authentication required',
  '+ BASE_IMAGE_PULL_CREDS=/tmp/base-image-pull-creds/config.json',
  'RUN login --password "$PASSWORD" && TOKEN=${TOKEN} run --user 0:0',
  'GET https://a.test/users/me@example.com',
  '+ HTTP_PROXY=',
];

test.each(MASKED)('masks %s', (text, masked) => {
  expect(redact(text)).toBe(masked);
});

test.each(ORDINARY)('leaves %s', (text) => {
  expect(redact(text)).toBe(text);
});

test('keeps the lines, and masks nothing more the second time', () => {
  const line = fc.constantFrom(...MASKED.map(([text]) => text), ...ORDINARY);
  fc.assert(
    fc.property(fc.array(fc.tuple(line, fc.constantFrom(' ', '\n'))), (parts) => {
      const text = parts.flat().join('');
      const masked = redact(text);
      expect(masked.split('\n')).toHaveLength(text.split('\n').length);
      expect(redact(masked)).toBe(masked);
    }),
    { seed: 4, numRuns: 500 },
  );
});

test.each(['a', '://', '://a:', 'token="', ' login ', 'PRIVATE KEY-----', '--', 'proxy=a:'])(
  'gets through a huge line of %s',
  (piece) => {
    const line = piece.repeat(1_000_000 / piece.length);
    expect(redact(`${line}\nhttp://me:hunter2@proxy.test`)).not.toContain('hunter2');
  },
);
