package io.windrow.engine.table.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.source.HubSettings;
import io.windrow.engine.formats.source.ImportRoots;
import io.windrow.engine.formats.source.S3Roots;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.formats.source.Sources;
import io.windrow.engine.job.Progress;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.SeekableInputStream;
import org.apache.paimon.options.Options;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against SeaweedFS, which {@code make programs} installs. */
class S3Test {
    private static final String SECRET = "secret-of-the-tests";
    private static Process weed;
    private static Map<String, String> options;
    private static FileIO files;

    @TempDir
    private static Path folder;

    @BeforeAll
    static void startS3() throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "../../.tools/programs/bin/weed",
                "server",
                "-s3",
                "-dir=" + folder,
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-s3.port.iceberg=0",
                "-master.telemetry=false",
                "-master.raftHashicorp",
                "-master.electionTimeout=1s",
                "-master.volumeSizeLimitMB=64",
                "-volume.max=100"));
        int s3 = freePort();
        command.addAll(List.of("-s3.port=" + s3, "-s3.port.grpc=" + freePort()));
        for (String part : List.of("master", "volume", "filer")) {
            command.addAll(
                    List.of("-%s.port=%d".formatted(part, freePort()), "-%s.port.grpc=%d".formatted(part, freePort())));
        }
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        builder.environment().putAll(Map.of("AWS_ACCESS_KEY_ID", "tests", "AWS_SECRET_ACCESS_KEY", SECRET));
        weed = builder.start();
        options = Map.of("s3.endpoint", "http://127.0.0.1:" + s3, "s3.access-key", "tests", "s3.secret-key", SECRET);
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> S3Settings.of(options).client().createBucket(bucket -> bucket.bucket("lake")) != null);
        files = FileIO.get(path(""), CatalogContext.create(Options.fromMap(options)));
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> files.tryToWriteAtomic(path("ready"), "yes"));
    }

    @AfterAll
    static void stopS3() {
        weed.destroyForcibly().onExit().join();
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static org.apache.paimon.fs.Path path(String key) {
        return new org.apache.paimon.fs.Path("s3://lake/" + key);
    }

    @Test
    void objectOfSeveralPartsIsReadFromAnyPlace() throws IOException {
        Random random = new Random(1);
        byte[] content = new byte[(17 << 20) + 3];
        random.nextBytes(content);
        try (OutputStream out = files.newOutputStream(path("large"), false)) {
            out.write(content);
            assertThat(files.exists(path("large"))).isFalse();
        }

        try (SeekableInputStream in = files.newInputStream(path("large"))) {
            assertThat(Arrays.mismatch(in.readAllBytes(), content)).isEqualTo(-1);
            for (int read = 0; read < 50; read++) {
                int from = read == 0 ? content.length - 1 : random.nextInt(content.length);
                int count = 1 << random.nextInt(21);
                in.seek(from);
                assertThat(in.readNBytes(count))
                        .isEqualTo(Arrays.copyOfRange(content, from, Math.min(content.length, from + count)));
            }
        }
        assertThatThrownBy(() -> files.newOutputStream(path("large"), false)).hasMessageContaining("exists");
        assertThatThrownBy(() -> files.readFileUtf8(path("absent"))).isInstanceOf(FileNotFoundException.class);
    }

    @Test
    void oneOfSeveralWritersWinsAnAtomicWrite() throws IOException {
        for (int round = 0; round < 10; round++) {
            org.apache.paimon.fs.Path snapshot = path("race/snapshot-" + round);
            List<String> winners = IntStream.range(0, 6)
                    .mapToObj(writer -> CompletableFuture.supplyAsync(
                            () -> tryToWrite(snapshot, "writer " + writer), task -> new Thread(task).start()))
                    .toList()
                    .stream()
                    .flatMap(attempt -> attempt.join().stream())
                    .toList();

            assertThat(winners).containsExactly(files.readFileUtf8(snapshot));
        }
    }

    private static Optional<String> tryToWrite(org.apache.paimon.fs.Path path, String content) {
        try {
            return files.tryToWriteAtomic(path, content) ? Optional.of(content) : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void treeOnS3BehavesAsOneOnDisk() throws IOException {
        List<String> names = List.of("a b/100%25 +é:x.csv", "a b/c/empty", "top");
        for (FileTree root : List.of(FileTree.at("s3://lake/trees/", options), FileTree.of(folder.resolve("trees")))) {
            FileTree tree = root.below("one");
            assertThat(tree.isAbsent()).isTrue();
            for (String name : names) {
                tree.take(Files.writeString(folder.resolve("next"), name.endsWith("empty") ? "" : name), name);
            }
            root.below("one-more").take(Files.writeString(folder.resolve("next"), "kept"), "file");

            assertThat(tree.files()).extracting(FileTree.Entry::path).containsExactlyInAnyOrderElementsOf(names);
            assertThat(tree.folders()).containsExactly("a b");
            assertThat(tree.file("a b")).isEmpty();
            assertThat(tree.open(names.get(0))).asString(UTF_8).isEqualTo(names.get(0));
            assertThat(tree.open(names.get(1))).isEmpty();
            tree.delete();
            assertThat(root.files()).extracting(FileTree.Entry::path).containsExactly("one-more/file");
            assertThat(root.folders()).containsExactly("one-more");
        }
    }

    @Test
    void importReadsOnlyBelowItsRootsAndNamesWhatIsWrong() throws IOException {
        FileTree bucket = FileTree.at("s3://lake/", options);
        bucket.take(Files.writeString(folder.resolve("next"), "x\n1\n"), "open/day=1/rows.csv");
        bucket.take(Files.writeString(folder.resolve("next"), "x\n2\n"), "opened/rows.csv");
        Sources sources = sources(options);

        try (Source one = sources.open("s3://lake/open/day=1/rows.csv", Progress.NONE);
                Source all = sources.open("s3://lake/open/", Progress.NONE)) {
            assertThat(one.fetch("rows.csv")).hasContent("x\n1\n");
            assertThat(all.files()).containsExactly(new SourceFile("day=1/rows.csv", 4));
        }
        for (String outside : List.of(
                "s3://lake/opened",
                "s3://lake",
                "s3://lake/open/../opened",
                "s3://lake/open//x",
                "s3://key:secret@lake/open")) {
            assertThatThrownBy(() -> sources.check(outside))
                    .isInstanceOf(WindrowException.class)
                    .hasMessageNotContaining("secret");
        }
        assertThatThrownBy(() -> sources.open("s3://lake/open/absent", Progress.NONE))
                .hasMessageContaining("nothing at 's3://lake/open/absent'");
        assertThatThrownBy(() -> sources.open("s3://no-bucket", Progress.NONE)).hasMessageContaining("NoSuchBucket");
        Map<String, String> wrong = new HashMap<>(options);
        wrong.put("s3.secret-key", "mistyped");
        assertThatThrownBy(() -> sources(wrong).open("s3://lake/open", Progress.NONE))
                .hasMessageContainingAll("403", "s3://lake/open")
                .hasMessageNotContaining("mistyped");
    }

    private static Sources sources(Map<String, String> settings) throws IOException {
        return new Sources(
                new ImportRoots(List.of()),
                new S3Roots(List.of("s3://lake/open", "s3://no-bucket/"), settings),
                folder.resolve("scratch"),
                FileTree.of(folder.resolve("uploads")),
                HubSettings.fromEnvironment(Map.of()));
    }
}
