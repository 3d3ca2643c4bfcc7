import { useQueryClient } from '@tanstack/react-query';
import { useNavigate } from 'react-router';
import { ConfirmButton } from './ConfirmButton';

interface Props {
  /** To follow "Delete", such as "version 3". */
  what: string;
  consequence: string;
  remove: () => Promise<unknown>;
  /** Where to go afterwards. */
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
