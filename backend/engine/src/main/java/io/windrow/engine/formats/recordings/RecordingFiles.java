package io.windrow.engine.formats.recordings;

import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.windrow.engine.cache.ScratchFolder;
import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.formats.recordings.containers.Container;
import io.windrow.engine.formats.recordings.containers.MessageSink;
import io.windrow.engine.formats.recordings.containers.SqliteBag;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;

/**
 * The files of one recording: a single file, or the parts of a ROS 2 bag.
 *
 * @param metadata the path of a ROS 2 bag's {@code metadata.yaml}
 */
record RecordingFiles(
        String name,
        String format,
        List<SourceFile> parts,
        @Nullable String metadata) {
    private static final String METADATA = "metadata.yaml";
    private static final String ZSTD_SUFFIX = ".zstd";
    private static final Pattern PART = Pattern.compile("(?is).*\\.(mcap|db3|bag)(\\.zstd|\\.active)?");
    private static final int LONGEST_METADATA = 64 << 20;

    /** Takes the messages of a recording's parts. */
    interface Listener extends MessageSink {
        /** Comes before a part's messages. */
        default void startPart(SourceFile part, Container container) {}
    }

    /** The source's recordings, in natural order. With {@code isExpected}, a lone file is one whatever its name. */
    static List<RecordingFiles> in(Source source, boolean isExpected) throws IOException {
        List<SourceFile> files = source.files();
        if (files.size() == 1 && (isExpected || source.canPeek())) {
            SourceFile only = files.get(0);
            Optional<Container> found = Container.of(source.peek(only.path()));
            if (found.isPresent() || isExpected) {
                return List.of(new RecordingFiles(
                        only.path(),
                        found.or(() -> labelOf(only)).map(Container::format).orElse(""),
                        files,
                        null));
            }
        }
        Set<String> paths = files.stream().map(SourceFile::path).collect(Collectors.toSet());
        Map<String, RecordingFiles> recordings = new LinkedHashMap<>();
        for (SourceFile file : files) {
            Container label = labelOf(file).orElse(null);
            if (label != null) {
                RecordingFiles own = holding(file, label, source, paths);
                recordings
                        .computeIfAbsent(own.name() + own.metadata(), unused -> own)
                        .parts()
                        .add(file);
            }
        }
        return List.copyOf(recordings.values());
    }

    /** A recorder that was killed writes no metadata. Its parts are still known by their names: the folder's, and a number. */
    private static RecordingFiles holding(SourceFile file, Container label, Source source, Set<String> paths) {
        String prefix = StringUtils.substring(file.path(), 0, -file.name().length());
        String folder = StringUtils.stripEnd(prefix.isEmpty() ? source.name() : prefix, "/");
        String folderName = folder.substring(folder.lastIndexOf('/') + 1);
        boolean hasMetadata = paths.contains(prefix + METADATA);
        boolean isNumberedPart = file.name().matches(Pattern.quote(folderName) + "_\\d+\\.db3.*");
        return label != Container.BAG && (hasMetadata || isNumberedPart)
                ? new RecordingFiles(
                        prefix.isEmpty() ? folderName : folder,
                        Container.SQLITE.format(),
                        new ArrayList<>(),
                        hasMetadata ? prefix + METADATA : null)
                : new RecordingFiles(file.path(), label.format(), new ArrayList<>(), null);
    }

    /** The container that a file's name says it is. */
    static Optional<Container> labelOf(SourceFile file) {
        Matcher name = PART.matcher(file.name());
        return !name.matches()
                ? Optional.empty()
                : Optional.of(
                        switch (name.group(1).toLowerCase(Locale.ROOT)) {
                            case "mcap" -> Container.MCAP;
                            case "bag" -> Container.BAG;
                            default -> Container.SQLITE;
                        });
    }

    long bytes() {
        return parts.stream().mapToLong(SourceFile::bytes).sum();
    }

    /** Passes on the messages of all parts, in order. */
    void read(Source source, Listener listener) throws IOException {
        if (metadata != null) {
            requireAllParts(source.fetch(metadata));
        }
        for (SourceFile part : parts) {
            try (ScratchFolder scratch = new ScratchFolder()) {
                Path file = source.fetch(part.path());
                if (part.name().endsWith(ZSTD_SUFFIX)) {
                    file = unpack(file, scratch.file("unpacked"));
                }
                long size = Files.size(file);
                Container container = Container.of(Files.newInputStream(file))
                        .orElseThrow(() -> new Damage(
                                size == 0
                                        ? "it is empty"
                                        : "it does not start as an MCAP file, a ROS 1 bag or an SQLite database does"));
                listener.startPart(part, container);
                String journal = part.path() + SqliteBag.JOURNAL_SUFFIX;
                if (container == Container.SQLITE && source.exists(journal) && Files.size(source.fetch(journal)) > 0) {
                    Files.copy(source.fetch(journal), scratch.file("copy" + SqliteBag.JOURNAL_SUFFIX));
                    SqliteBag.readWithJournal(Files.copy(file, scratch.file("copy")), listener);
                } else {
                    container.read(file, listener);
                }
            } catch (Damage e) {
                throw name.equals(part.path()) ? e : e.in("'" + part.name() + "'");
            }
        }
    }

    void release(Source source) throws IOException {
        for (SourceFile part : parts) {
            source.release(part.path());
        }
    }

    private static Path unpack(Path packed, Path target) throws IOException {
        try (InputStream in = new ZstdInputStreamNoFinalizer(Files.newInputStream(packed))) {
            Files.copy(in, target);
            return target;
        } catch (ZstdIOException e) {
            throw Damage.of("it does not unpack as zstd", e);
        }
    }

    private void requireAllParts(Path file) throws IOException {
        LoaderOptions limits = new LoaderOptions();
        limits.setCodePointLimit(LONGEST_METADATA);
        Object yaml;
        try (InputStream in = Files.newInputStream(file)) {
            yaml = new Yaml(new SafeConstructor(limits)).load(in);
        } catch (YAMLException | NumberFormatException e) {
            throw Damage.of("its metadata.yaml cannot be read", e);
        }
        if (!(yaml instanceof Map<?, ?> whole && whole.get("rosbag2_bagfile_information") instanceof Map<?, ?> bag)) {
            throw new Damage(
                    "its metadata.yaml has no rosbag2_bagfile_information. If its files are separate recordings, move that file away");
        }
        List<?> listed = bag.get("relative_file_paths") instanceof List<?> paths ? paths : List.of();
        if (!listed.isEmpty() && listed.size() != parts.size()) {
            throw new Damage("its metadata.yaml lists the parts %s, and the folder has %s"
                    .formatted(
                            Wording.names(listed.stream().map(Wording::brief).toList()),
                            Wording.names(parts.stream().map(SourceFile::name).toList())));
        }
    }
}
