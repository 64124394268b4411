export { TimelinePage } from '../views/timeline/TimelinePage';
