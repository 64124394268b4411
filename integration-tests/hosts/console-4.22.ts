// As in console 4.22: React 18, router 7 under the compat name, react-i18next 16 and PatternFly 6.4 CSS.
import '@patternfly/patternfly/patternfly.css';
import '@patternfly/patternfly/patternfly-addons.css';
import { createRoot } from 'react-dom/client';
import { startHost } from '../../src/viewer/host/start-host';
import { devDependencies as versions } from './package.json';

void startHost({
  patternFly: 6,
  entryCallback: '__load_plugin_entry__',
  sharedVersions: { ...versions, 'react-router-dom-v5-compat': versions['react-router'] },
  render: (element, container) => createRoot(container).render(element),
});
