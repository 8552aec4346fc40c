"""The command's entry point. It sees to Ctrl-C before it imports anything slow."""

from versionspace import interrupts


def main() -> None:
    interrupts.make_fatal()

    from versionspace.cli import main as cli

    cli.main()


if __name__ == "__main__":
    main()
