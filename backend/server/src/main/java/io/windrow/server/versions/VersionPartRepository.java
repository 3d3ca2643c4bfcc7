package io.windrow.server.versions;

import java.util.Optional;
import java.util.UUID;
import org.springframework.data.jpa.repository.JpaRepository;

interface VersionPartRepository extends JpaRepository<VersionPartRow, VersionPartRow.Key> {
    Optional<VersionPartRow> findFirstByPartId(UUID part);
}
