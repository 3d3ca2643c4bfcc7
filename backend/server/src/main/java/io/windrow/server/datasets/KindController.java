package io.windrow.server.datasets;

import io.swagger.v3.oas.annotations.Operation;
import io.windrow.engine.kind.Capability;
import io.windrow.engine.kind.Facts;
import io.windrow.engine.version.Kinds;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class KindController {
    private final Kinds kinds;

    /** @param capabilities those that every version of the kind has */
    record DatasetKind(String name, List<Capability> capabilities) {}

    record DatasetKinds(List<DatasetKind> items) {}

    KindController(Kinds kinds) {
        this.kinds = kinds;
    }

    @Needs(Role.VIEWER)
    @GetMapping("/api/v1/kinds")
    @Operation(summary = "List the kinds that a dataset can have")
    DatasetKinds listKinds() {
        return new DatasetKinds(kinds.names().stream()
                .map(name -> new DatasetKind(name, List.copyOf(kinds.capabilities(name, Facts.NONE))))
                .toList());
    }
}
