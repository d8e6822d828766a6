import { setUpFilePanel } from './file/panel.js';
import { setUpMessagePanel } from './message/panel.js';
import { setUpRacePanel } from './race/panel.js';

setUpMessagePanel();
setUpFilePanel();
setUpRacePanel();
