import { UserError } from '../model/user-error';
import type { CliCommand } from './command';

export const command: CliCommand = {
  help: 'pool-progress record',
  run: () => Promise.reject(new UserError('record is not built yet.')),
};
