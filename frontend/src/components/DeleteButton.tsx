import { useQueryClient } from '@tanstack/react-query';
import { useNavigate } from 'react-router';
import { ConfirmButton } from './ConfirmButton';

interface Props {
  /** The thing's name, shown after "Delete", such as "version 3". */
  what: string;
  consequence: string;
  remove: () => Promise<unknown>;
  /** The URL to open after the deletion. */
  then: string;
}

export function DeleteButton({ what, consequence, remove, then }: Props) {
  const navigate = useNavigate();
  const queries = useQueryClient();
  async function act() {
    await remove();
    await queries.invalidateQueries({ refetchType: 'none' });
    await navigate(then, { state: { discardEdits: true } });
  }
  return <ConfirmButton verb="Delete" what={what} consequence={consequence} act={act} />;
}
