import { Button, Group, Progress, Stack, Text } from '@mantine/core';
import { FileUp, FolderUp } from 'lucide-react';
import { useRef } from 'react';
import { Failure } from '@/components/Failure';
import { formatBytes } from '@/lib/format';
import { startUpload, useUploading } from './uploading';

/** Sends files, or a whole folder, from this computer. */
export function UploadButtons() {
  const picker = useRef<HTMLInputElement>(null);
  const { progress, error } = useUploading();

  function pick(isFolder: boolean) {
    if (picker.current) {
      picker.current.webkitdirectory = isFolder;
      picker.current.click();
    }
  }

  if (progress) {
    const { sent, total, stop } = progress;
    return (
      <Group wrap="nowrap" h={30}>
        <Progress flex={1} aria-label="Upload" value={(100 * sent) / (total || 1)} />
        <Text size="sm" c="dimmed">
          {formatBytes(sent)} of {formatBytes(total)}
        </Text>
        <Button variant="default" size="xs" onClick={stop}>
          Cancel upload
        </Button>
      </Group>
    );
  }
  return (
    <Stack gap="xs">
      <Group gap="xs">
        <Button variant="default" size="xs" leftSection={<FileUp size={15} />} onClick={() => pick(false)}>
          Upload files
        </Button>
        <Button variant="default" size="xs" leftSection={<FolderUp size={15} />} onClick={() => pick(true)}>
          Upload a folder
        </Button>
      </Group>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          target.value = '';
          if (files.length > 0) {
            startUpload(files);
          }
        }}
      />
      <Failure title="Could not upload" error={error} />
    </Stack>
  );
}
