package io.windrow.engine;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures;
import io.windrow.engine.version.Kinds;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.windrow.engine");

    private static void assertOnlyUsedIn(String library, String... users) {
        noClasses()
                .that()
                .resideOutsideOfPackages(users)
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(ENGINE);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("io.windrow.engine.(*)..").should().beFreeOfCycles().check(ENGINE);
    }

    @Test
    void partsOfTemporalFormNoCycleAndDoNotUseTheirParent() {
        slices().matching("io.windrow.engine.temporal.(*)..")
                .should()
                .beFreeOfCycles()
                .check(ENGINE);
        assertOnlyUsedIn("io.windrow.engine.temporal", "io.windrow.engine.temporal", "..engine.version..");
    }

    @Test
    void engineKnowsNothingOfTheServer() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.springframework..", "jakarta..", "io.windrow.server..")
                .check(ENGINE);
    }

    @Test
    void outsideTableOnlyPaimonsRowsAndTypesAreUsed() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..engine.table..")
                .should()
                .dependOnClassesThat(resideInAPackage("org.apache.paimon..")
                        .and(resideOutsideOfPackages(
                                "org.apache.paimon.types..", "org.apache.paimon.data..", "org.apache.paimon.memory..")))
                .check(ENGINE);
    }

    @Test
    void ffmpegAndArrowEachHaveOneHome() {
        assertOnlyUsedIn("org.bytedeco..", "..engine.media..");
        assertOnlyUsedIn("org.apache.arrow..", "..engine.batch..", "..engine.formats..");
    }

    @ParameterizedTest
    @ValueSource(strings = {"windows", "sequences", "temporal", "mixture"})
    void kindIsKnownOnlyWhereItIsRegistered(String kind) {
        noClasses()
                .that()
                .resideOutsideOfPackage("..engine." + kind + "..")
                .and()
                .doNotBelongToAnyOf(Kinds.class)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..engine." + kind + "..")
                .check(ENGINE);
    }

    /** The groups of the picture in docs/architecture.md. A new package must be given its place. */
    @Test
    void packagesUseOnlyTheirOwnLayerAndThoseBelow() {
        Architectures.layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .ensureAllClassesAreContainedInArchitecture()
                .layer("entry")
                .definedBy(packages("version", "run", "export", "demo"))
                .layer("kinds")
                .definedBy(packages("windows", "sequences", "temporal", "mixture"))
                .layer("services")
                .definedBy(packages(
                        "formats", "stats", "quality", "search", "diff", "browse", "tokens", "streams", "transform"))
                .layer("contract")
                .definedBy(packages("kind", "spec", "curation"))
                .layer("ground")
                .definedBy(packages("order", "batch", "cache", "table", "media", "filter", "value", "job", "error"))
                .whereLayer("entry")
                .mayNotBeAccessedByAnyLayer()
                .whereLayer("kinds")
                .mayOnlyBeAccessedByLayers("entry")
                .whereLayer("services")
                .mayOnlyBeAccessedByLayers("entry", "kinds")
                .whereLayer("contract")
                .mayOnlyBeAccessedByLayers("entry", "kinds", "services")
                .check(ENGINE);
    }

    private static String[] packages(String... names) {
        return Arrays.stream(names)
                .map(name -> "io.windrow.engine." + name + "..")
                .toArray(String[]::new);
    }

    @Test
    void everyPackageSaysWhatItIsFor() {
        assertThat(ENGINE.stream().map(JavaClass::getPackageName).distinct())
                .filteredOn(
                        name -> !Files.exists(Path.of("src/main/java", name.replace('.', '/'), "package-info.java")))
                .isEmpty();
    }
}
