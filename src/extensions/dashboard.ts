// The console's own Overview page loads this, so it must stay small: `npm run bench` weighs it.
export { healthWatches } from '../live/health';
export * from '../views/dashboard/activity';
export * from '../views/dashboard/health';
