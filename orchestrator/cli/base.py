import click

from orchestrator.runners.docker_images import BASE_IMAGE, make_base_image
from orchestrator.runners.engine import Engine


@click.command("base")
@click.option("--force", is_flag=True, help="Build it even if it is there.")
def command(force: bool) -> None:
    """Build a base image from Debian's packages, for a host that reaches no registry.

    Needs mmdebstrap. Name the image in matrix.yaml as `sources.base_image`.
    """
    engine = Engine()
    if force or engine.image(BASE_IMAGE) is None:
        make_base_image(engine)
    click.echo(BASE_IMAGE)
