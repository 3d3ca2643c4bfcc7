"""The names that a program can use in the generated Java and TypeScript clients, once `make clients` has built them."""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

_JAVA_TYPE = re.compile(r"public .*?(?:class|interface) ([\w.$]+)")
_JAVA_MEMBER = re.compile(r"  public [^(]*?(\w+)[(;]")
_TYPESCRIPT_EXPORT = re.compile(r"export (?:declare )?(?:class|interface|function|const|type) (\w+)")
_TYPESCRIPT_MEMBER = re.compile(r"    (?:readonly )?(\w+)\??[(:]")


def client_names(checkout: Path) -> list[str]:
    classes = sorted((checkout / "clients/java/target/classes").rglob("*.class"))
    declarations = sorted((checkout / "clients/typescript/dist/generated").rglob("*.d.ts"))
    assert classes, "The Java client is not built. Run `make clients`."
    assert declarations, "The TypeScript client is not built. Run `make clients`."
    java = subprocess.run(["javap", "-public", *classes], stdout=subprocess.PIPE, text=True, check=True).stdout
    typescript = "".join(file.read_text() for file in declarations)
    return sorted(
        {
            *_names("java", java, _JAVA_TYPE, _JAVA_MEMBER),
            *_names("typescript", typescript, _TYPESCRIPT_EXPORT, _TYPESCRIPT_MEMBER),
        }
    )


def _names(language: str, declarations: str, outer: re.Pattern[str], member: re.Pattern[str]) -> Iterator[str]:
    owner = ""
    for line in declarations.splitlines():
        if found := outer.match(line):
            owner = f"{language} {found[1]}"
            yield owner
        elif found := member.match(line):
            yield f"{owner}#{found[1]}"
