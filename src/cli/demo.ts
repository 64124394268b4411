import { UserError } from '../model/user-error';
import type { CliCommand } from './command';

export const command: CliCommand = {
  help: 'pool-progress demo',
  run: () => Promise.reject(new UserError('demo is not built yet.')),
};
