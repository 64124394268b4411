/** The form in which people in a chat are told. */
import type { WatchEvent } from '../watch/events';

export interface Chat {
  url: URL;
  /** What its messages call the cluster. */
  cluster: string;
  errorsOnly: boolean;
}

const LONGEST_TEXT = 1500;
/** From an ASCII sign to its full-width twin. */
const FULL_WIDTH = 0xfee0;

const GOOGLE_CHAT = 'chat.googleapis.com';
/** Workflows, old and new, and the connectors that came before them. */
const TEAMS =
  /\.(logic\.azure\.(com|us)|api\.(\w+\.)?powerplatform\.(com|(microsoft\.)?us)|webhook\.office(365)?\.(com|us))$/;

/**
 * Chat tools share no way to escape, so each sign that starts a mention, markup, an emoji or a link
 * becomes a look-alike that none of them acts on. A bare host name is linked by its dots.
 */
export const plainText = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .replace(/\p{C}/gu, '')
    .slice(0, LONGEST_TEXT)
    .replace(/[<>&@#*_~`[\]|\\${]|:(?=\S)/g, (sign) => String.fromCharCode(sign.charCodeAt(0) + FULL_WIDTH))
    .replace(/\.(?=\p{L})|(?<=\d\.\d+\.\d+)\.(?=\d)/gu, '\u2024');

/** What to post to this address. Google Chat refuses a field that it does not know, and Teams shows only cards. */
export function chatBody({ url: { hostname }, cluster }: Chat, { text: said, ...event }: WatchEvent): object {
  const text = plainText(`Cluster ${cluster}: ${said}`);
  if (hostname === GOOGLE_CHAT) return { text };
  if (!TEAMS.test(hostname)) return { text, event };
  const content = {
    $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
    type: 'AdaptiveCard',
    version: '1.2',
    body: [{ type: 'TextBlock', text, wrap: true }],
  };
  const contentType = 'application/vnd.microsoft.card.adaptive';
  return { type: 'message', attachments: [{ contentType, contentUrl: null, content }] };
}
