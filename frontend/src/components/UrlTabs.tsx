import { Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import { useQueryParameter } from '@/lib/url';

/** Tabs by label. The open one is in the URL under `parameter`; the first is the default. */
export function UrlTabs({ tabs, parameter = 'tab' }: { tabs: Record<string, ReactNode>; parameter?: string }) {
  const [inUrl, setInUrl] = useQueryParameter(parameter);
  const labels = Object.keys(tabs);
  const open = labels.find((label) => label.toLowerCase() === inUrl) ?? labels[0];
  return (
    <Tabs
      value={open}
      keepMounted={false}
      onChange={(label) => setInUrl(label && label !== labels[0] ? label.toLowerCase() : '')}
    >
      <Tabs.List mb="md">
        {labels.map((label) => (
          <Tabs.Tab key={label} value={label}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {labels.map((label) => (
        <Tabs.Panel key={label} value={label}>
          {tabs[label]}
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
