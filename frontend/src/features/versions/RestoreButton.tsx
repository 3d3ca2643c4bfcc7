import { useQueryClient } from '@tanstack/react-query';
import { versionLabel, type Version } from '@/api/versions';
import { ConfirmButton } from '@/components/ConfirmButton';
import { restoreVersion } from './api';

export function RestoreButton({ version, small }: { version: Version; small?: boolean }) {
  const queries = useQueryClient();
  const { dataset, number } = version;
  if (!dataset || number == null) {
    return null;
  }
  return (
    <ConfirmButton
      small={small}
      verb="Restore"
      what={versionLabel(version).toLowerCase()}
      consequence="The dataset gets this version's definition and edits again. Its present one stays in the history."
      act={() =>
        restoreVersion(dataset, number).then(() => queries.invalidateQueries({ queryKey: ['datasets', dataset] }))
      }
    />
  );
}
