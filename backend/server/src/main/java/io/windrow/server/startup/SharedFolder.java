package io.windrow.server.startup;

import io.windrow.engine.table.storage.FileTree;
import io.windrow.server.settings.WindrowSettings;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Where uploads and exports are kept, so that every replica finds them. */
@Component
public class SharedFolder {
    private final FileTree shared;
    private final FileTree own;

    SharedFolder(WindrowSettings settings, Home home, @Value("${windrow.shared-folder:}") String setting) {
        this.own = FileTree.of(home.folder());
        // With a REST catalog the warehouse setting is a name, not a location.
        boolean sharesWarehouse = !settings.keepsWarehouseInHome()
                && !"rest".equals(settings.catalog().get("metastore"));
        this.shared = !setting.isBlank()
                ? FileTree.at(setting, settings.catalog())
                : sharesWarehouse
                        ? FileTree.at(Objects.requireNonNull(settings.catalog().get("warehouse")), settings.catalog())
                                .below(".windrow")
                        : own;
    }

    public FileTree below(String path) {
        return shared.below(path);
    }

    /**
     * The shared folder at a path, and the home's folder at the same path. The home's has unfinished files, and those
     * from before sharing was set up.
     */
    public List<FileTree> everywhere(String path) {
        return Stream.of(shared, own).distinct().map(tree -> tree.below(path)).toList();
    }

    /** The size of the files at a path, in both places. */
    public long bytes(String path) throws IOException {
        long bytes = 0;
        for (FileTree tree : everywhere(path)) {
            bytes += tree.bytes();
        }
        return bytes;
    }
}
