package io.windrow.engine.table.upkeep;

import io.windrow.engine.table.SnapshotRef;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.paimon.Changelog;
import org.apache.paimon.Snapshot;
import org.apache.paimon.fs.FileStatus;
import org.apache.paimon.manifest.FileKind;
import org.apache.paimon.manifest.ManifestEntry;
import org.apache.paimon.manifest.ManifestFileMeta;
import org.apache.paimon.operation.OrphanFilesClean;
import org.apache.paimon.table.FileStoreTable;

/**
 * Names the files that snapshots use. It extends Paimon's orphan cleaner for that class's knowledge of folders and
 * metadata. The cleaner itself cannot be used, since it counts a file as used by the snapshot that removed it.
 */
final class UsedFiles extends OrphanFilesClean {
    private static final long serialVersionUID = 1;

    UsedFiles(FileStoreTable table) {
        super(table, 0, true);
    }

    /** The files in Paimon's own folders that a clean-up may remove once nothing uses them. */
    List<FileStatus> candidates() {
        return listPaimonFileDirs().stream()
                .flatMap(folder -> tryBestListingDirs(folder).stream())
                .filter(file -> !file.isDir() && !isManagedBlobPack(file.getPath()))
                .toList();
    }

    Set<String> of(Snapshot snapshot) {
        return of(SnapshotRef.MAIN_BRANCH, snapshot);
    }

    /** The files of consecutive snapshots. Only the first one's list of data files is read whole. */
    Set<String> ofConsecutive(List<Snapshot> snapshots) {
        Set<String> names = snapshots.isEmpty() ? new HashSet<>() : of(snapshots.get(0));
        snapshots.stream().skip(1).forEach(snapshot -> addOwn(SnapshotRef.MAIN_BRANCH, snapshot, names));
        return names;
    }

    /** The files of other branches, and of the changelogs that a streaming writer keeps after their snapshots. */
    Set<String> ofTheRest() throws IOException {
        Set<String> names = new HashSet<>();
        for (String branch : validBranches()) {
            FileStoreTable own = table.switchToBranch(branch);
            own.changelogManager().safelyGetAllChangelogs().forEach(changelog -> addOwn(branch, changelog, names));
            if (!branch.equals(SnapshotRef.MAIN_BRANCH)) {
                own.snapshotManager().safelyGetAllSnapshots().forEach(snapshot -> names.addAll(of(branch, snapshot)));
                own.tagManager().taggedSnapshots().forEach(snapshot -> names.addAll(of(branch, snapshot)));
            }
        }
        return names;
    }

    private Set<String> of(String branch, Snapshot snapshot) {
        Set<String> names = new HashSet<>();
        addOwn(branch, snapshot, names);
        table.switchToBranch(branch)
                .store()
                .newScan()
                .withSnapshot(snapshot)
                .dropStats()
                .plan()
                .files()
                .forEach(entry -> add(entry, names));
        return names;
    }

    /** Adds a snapshot's metadata, and the data files that it brought. */
    private void addOwn(String branch, Snapshot snapshot, Set<String> names) {
        try {
            collectWithoutDataFile(branch, snapshot, names::add, manifest -> {});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        var lists = table.switchToBranch(branch).store().manifestListFactory().create();
        entries(branch, lists.readChangelogManifests(snapshot)).forEach(entry -> add(entry, names));
        // A changelog may have outlived its snapshot's list of data files.
        if (!(snapshot instanceof Changelog) || snapshot.changelogManifestList() == null) {
            entries(branch, lists.readDeltaManifests(snapshot)).forEach(entry -> add(entry, names));
        }
    }

    private List<ManifestEntry> entries(String branch, List<ManifestFileMeta> manifests) {
        var reader = table.switchToBranch(branch).store().manifestFileFactory().create();
        return manifests.stream()
                .flatMap(manifest -> reader.read(manifest.fileName(), manifest.fileSize()).stream())
                .toList();
    }

    private static void add(ManifestEntry entry, Set<String> names) {
        if (entry.kind() == FileKind.ADD) {
            names.add(entry.fileName());
            names.addAll(entry.file().extraFiles());
        }
    }
}
