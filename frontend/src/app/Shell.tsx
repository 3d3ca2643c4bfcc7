import {
  AppShell,
  Burger,
  Button,
  Group,
  NavLink,
  Text,
  useComputedColorScheme,
  useMantineColorScheme,
} from '@mantine/core';
import { BookOpen, FolderInput, HardDrive, KeyRound, Layers, ListChecks, Moon, Play, Sun, Table2 } from 'lucide-react';
import { useState } from 'react';
import { Link, Outlet, ScrollRestoration, useLocation } from 'react-router';
import { served } from '@/api/root';
import { useMay } from '@/api/session';
import { SignOut } from '@/features/access/SignOut';

const SECTIONS = [
  { to: '/datasets', label: 'Datasets', icon: Layers, paths: /^\/(datasets|new-dataset|versions)/ },
  { to: '/runs', label: 'Runs', icon: Play, paths: /^\/runs/ },
  { to: '/tables', label: 'Tables', icon: Table2, paths: /^\/tables/ },
  { to: '/import', label: 'Import', icon: FolderInput, paths: /^\/import/, needs: 'curator' as const },
  { to: '/jobs', label: 'Jobs', icon: ListChecks, paths: /^\/jobs/ },
  { to: '/storage', label: 'Storage', icon: HardDrive, paths: /^\/storage/ },
  { to: '/tokens', label: 'Tokens', icon: KeyRound, paths: /^\/tokens/, needs: 'admin' as const },
];

export function Shell() {
  const { pathname } = useLocation();
  const may = useMay();
  const [isOpen, setOpen] = useState(false);
  const logo = (
    <>
      <img src={served('/logo.svg')} alt="" width={24} height={24} />
      <Text fw={650}>Windrow</Text>
    </>
  );
  return (
    <AppShell
      header={{ height: { base: 48, sm: 0 } }}
      navbar={{ width: 160, breakpoint: 'sm', collapsed: { mobile: !isOpen } }}
      padding={{ base: 'xs', sm: 'lg' }}
    >
      <SkipLink />
      <AppShell.Header hiddenFrom="sm">
        <Group gap="xs" px="xs" h="100%">
          <Burger size="sm" aria-label="Menu" aria-expanded={isOpen} opened={isOpen} onClick={() => setOpen(!isOpen)} />
          {logo}
        </Group>
      </AppShell.Header>
      {/* A closed menu is hidden, not only moved aside, so that Tab passes over it. */}
      <AppShell.Navbar visibleFrom={isOpen ? undefined : 'sm'} onClick={() => setOpen(false)}>
        <Group gap="xs" px="sm" py="lg" visibleFrom="sm">
          {logo}
        </Group>
        <AppShell.Section grow>
          {SECTIONS.filter(({ needs }) => may(needs ?? 'viewer')).map(({ to, label, icon: Icon, paths }) => (
            <NavLink
              key={to}
              component={Link}
              to={to}
              label={label}
              leftSection={<Icon size={16} />}
              aria-current={paths.test(pathname) ? 'page' : undefined}
            />
          ))}
        </AppShell.Section>
        <AppShell.Section pb="xs">
          <NavLink
            href={served('/swagger-ui/index.html')}
            target="_blank"
            label="API"
            leftSection={<BookOpen size={16} />}
          />
          <ThemeSwitch /> <SignOut />
        </AppShell.Section>
      </AppShell.Navbar>
      <AppShell.Main tabIndex={-1}>
        <Outlet />
      </AppShell.Main>
      <ScrollRestoration />
    </AppShell>
  );
}

/** The first stop of Tab. It leads to a gallery's current card, or else to the page's start. */
function SkipLink() {
  function skip() {
    (document.querySelector<HTMLElement>('[data-cursor=true] > a') ?? document.querySelector('main'))?.focus();
  }
  return (
    <Button className="skip" onClick={skip}>
      Skip to the content
    </Button>
  );
}

function ThemeSwitch() {
  const { setColorScheme } = useMantineColorScheme();
  const dark = useComputedColorScheme('light', { getInitialValueInEffect: false }) === 'dark';
  return (
    <NavLink
      component="button"
      label={dark ? 'Light theme' : 'Dark theme'}
      leftSection={dark ? <Sun size={16} /> : <Moon size={16} />}
      onClick={() => setColorScheme(dark ? 'light' : 'dark')}
    />
  );
}
