package io.windrow.server.postgres;

import io.windrow.server.startup.StartupException;
import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder with {@code initdb}, {@code pg_ctl} and {@code postgres} of one major version. */
record Programs(Path folder, int major) {
    private static final int OLDEST_SUPPORTED = 14;
    private static final Pattern VERSION = Pattern.compile("\\(PostgreSQL\\) (\\d+)");

    /**
     * @param setting {@code auto}, {@code embedded} or a folder
     * @param clusterMajor the version that wrote the cluster, if there is one
     */
    static Programs find(String setting, OptionalInt clusterMajor, Path unpackInto) throws IOException {
        List<Programs> found = new ArrayList<>();
        if (setting.equals("auto")) {
            for (Path folder : installedFolders()) {
                at(folder).ifPresent(found::add);
            }
        } else if (!setting.equals("embedded")) {
            found.add(at(Path.of(setting).toAbsolutePath())
                    .orElseThrow(() -> new StartupException(
                            "windrow.postgres.programs is '%s', which holds no initdb, pg_ctl and postgres of version %d or later."
                                    .formatted(setting, OLDEST_SUPPORTED),
                            "Name PostgreSQL's bin folder, or use 'auto' or 'embedded'.")));
        }
        if (best(found, clusterMajor).isEmpty() && (setting.equals("auto") || setting.equals("embedded"))) {
            at(EmbeddedPrograms.unpack(unpackInto)).ifPresent(found::add);
        }
        return best(found, clusterMajor).orElseThrow(() -> missing(found, clusterMajor));
    }

    private static Optional<Programs> best(List<Programs> found, OptionalInt clusterMajor) {
        return found.stream()
                .filter(programs -> programs.major == clusterMajor.orElse(programs.major))
                .max(Comparator.comparingInt(Programs::major));
    }

    private static StartupException missing(List<Programs> found, OptionalInt clusterMajor) {
        if (clusterMajor.isEmpty()) {
            return new StartupException(
                    "PostgreSQL is not installed, and the copy in Windrow's jar does not run on this machine.",
                    "Install PostgreSQL %d or later, or set spring.datasource.url.".formatted(OLDEST_SUPPORTED));
        }
        return new StartupException(
                "The database in the home folder was written by PostgreSQL %d, and only that version can open it. Versions found: %s."
                        .formatted(
                                clusterMajor.getAsInt(),
                                found.stream().map(Programs::major).distinct().toList()),
                "Install PostgreSQL %d, or name its bin folder with --windrow.postgres.programs=DIR."
                        .formatted(clusterMajor.getAsInt()));
    }

    private static Optional<Programs> at(Path folder) throws IOException {
        if (!Stream.of("initdb", "pg_ctl", "postgres").map(folder::resolve).allMatch(Files::isExecutable)) {
            return Optional.empty();
        }
        Matcher version =
                VERSION.matcher(Command.run(List.of(folder.resolve("postgres").toString(), "--version"))
                        .output());
        int major = version.find() ? Integer.parseInt(version.group(1)) : 0;
        return major < OLDEST_SUPPORTED ? Optional.empty() : Optional.of(new Programs(folder, major));
    }

    /** The search path, which covers conda, then where Debian, Red Hat and Homebrew keep each version. */
    private static List<Path> installedFolders() throws IOException {
        List<Path> folders = new ArrayList<>();
        Pattern.compile(File.pathSeparator)
                .splitAsStream(Objects.requireNonNullElse(System.getenv("PATH"), ""))
                .map(Path::of)
                .filter(Path::isAbsolute)
                .forEach(folders::add);
        addVersions(folders, Path.of("/usr/lib/postgresql"), "*");
        addVersions(folders, Path.of("/usr"), "pgsql-*");
        addVersions(folders, Path.of("/opt/homebrew/opt"), "postgresql*");
        addVersions(folders, Path.of("/usr/local/opt"), "postgresql*");
        return folders;
    }

    private static void addVersions(List<Path> folders, Path parent, String glob) throws IOException {
        if (Files.isDirectory(parent) && Files.isReadable(parent)) {
            try (DirectoryStream<Path> versions = Files.newDirectoryStream(parent, glob)) {
                versions.forEach(version -> folders.add(version.resolve("bin")));
            }
        }
    }

    String path(String program) {
        return folder.resolve(program).toString();
    }
}
