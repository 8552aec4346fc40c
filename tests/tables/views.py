def rows(examples):
    return [examples.row(index) for index in range(len(examples))]


def signed(examples):
    return list(zip(rows(examples), examples.positive.tolist(), strict=True))


def places(examples):
    return [examples.place(index) for index in range(len(examples))]


def one_column(cells, separator=","):
    """A table whose column `x` holds the cells, on lines 2 and after."""
    quoted = ['"{}"'.format(cell.replace('"', '""')) for cell in cells]
    lines = [f"{cell}{separator}{('yes', 'no')[n % 2]}" for n, cell in enumerate(quoted)]
    return "\n".join([f"x{separator}label", *lines]) + "\n"
