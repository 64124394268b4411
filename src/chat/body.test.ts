import { chatBody, plainText } from './body';

describe('the body of a post', () => {
  const event = { type: 'verdict', verdict: 'done', text: 'Done {{DATE(x)}}' };
  const text = expect.stringMatching(/^Cluster prod: Done [^{]+$/);
  const bodyFor = (address) => chatBody({ url: new URL(address), cluster: 'prod' }, event);

  test('has only text for Google Chat', () => {
    expect(bodyFor('https://chat.googleapis.com/v1/spaces/A/messages?key=k')).toEqual({ text });
  });

  test.each([
    'https://prod-05.westeurope.logic.azure.com:443/workflows/a/triggers/manual/paths/invoke',
    'https://default1.ae.environment.api.powerplatform.com/powerautomate/automations/direct/workflows/a',
    'https://acme.webhook.office.com/webhookb2/a',
  ])('is a card for Teams at %s', (address) => {
    const content = { type: 'AdaptiveCard', version: '1.2', body: [{ type: 'TextBlock', text, wrap: true }] };
    expect(bodyFor(address)).toMatchObject({
      type: 'message',
      attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', content }],
    });
  });

  test.each(['https://hooks.slack.com/services/a', 'https://chat.googleapis.com.example/a'])(
    'has text and event for %s',
    (address) => expect(bodyFor(address)).toEqual({ text, event: { type: 'verdict', verdict: 'done' } }),
  );
});

test('cluster text cannot mention, link or format in a chat', () => {
  const hostile =
    '<!channel> @here #ops [a](https://a.example/x) www.a.example 10.0.0.1 *b* _i_ ~s~ `c` :tada: &lt;\n> q\u202e';
  expect(plainText(hostile)).not.toMatch(/[<>@#[\]*_~`&\n\u202e]|:\S|\.[a-z]|(\d+\.){3}\d/);
  const ordinary = 'Done: every pool runs 4.20.3 (worker-1, 5 of 6).';
  expect(plainText(ordinary)).toBe(ordinary);
});
