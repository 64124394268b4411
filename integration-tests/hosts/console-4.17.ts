// As in consoles 4.17 and 4.18: the scripts of 4.19, with no PatternFly 6 CSS.
import './console-4.17.css';
import { render } from 'react-dom';
import { startHost } from '../../src/viewer/host/start-host';

void startHost({ patternFly: 5, entryCallback: 'loadPluginEntry', render });
