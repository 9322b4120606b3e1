"""`python -m tokenizer` is the `mergelab` command."""

if __name__ == "__main__":
    from mergelab.cli import main

    main()
