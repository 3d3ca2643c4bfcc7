import { useVersion, versionLabel } from '@/api/versions';
import { TextLink } from '@/components/TextLink';
import { links } from '@/lib/links';

export function VersionLink({ id }: { id: string }) {
  const { data: version } = useVersion(id);
  return (
    <TextLink to={links.version(id)}>
      {version?.dataset ? `${version.dataset}, ${versionLabel(version).toLowerCase()}` : id.slice(0, 8)}
    </TextLink>
  );
}
