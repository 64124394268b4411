// These sheets touch only PatternFly 6's own variables and classes. Its reset and fonts stay out.
import '@patternfly/patternfly/base/patternfly-variables.css';
import '@patternfly/patternfly/base/patternfly-common.css';
import '@patternfly/patternfly/base/patternfly-svg-icons.css';
import '@patternfly/patternfly/components/_index.css';
import '@patternfly/patternfly/layouts/_index.css';
import './outside-a-page.css';

const root = document.documentElement;
const mirrorTheme = (): unknown =>
  root.classList.toggle('pf-v6-theme-dark', root.classList.contains('pf-v5-theme-dark'));

mirrorTheme();
new MutationObserver(mirrorTheme).observe(root, { attributeFilter: ['class'] });
