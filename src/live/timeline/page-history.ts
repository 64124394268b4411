import { browserShelf } from './browser-shelf';
import { History } from './history';
import { publish } from './store';

/** The one history of this tab. */
export const pageHistory = new History(browserShelf(), publish);
