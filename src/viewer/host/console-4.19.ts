// The host page that ships: React 17 and PatternFly 6.2, as in consoles 4.19 to 4.21.
import '@patternfly/patternfly/patternfly.css';
import '@patternfly/patternfly/patternfly-addons.css';
import { render } from 'react-dom';
import { startHost } from './start-host';

void startHost({ patternFly: 6, entryCallback: 'loadPluginEntry', render });
