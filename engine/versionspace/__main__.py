from versionspace.cli.main import main

main()
