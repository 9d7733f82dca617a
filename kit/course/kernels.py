"""Start each Python kernel with the kit loaded, so that an exercise can be its first cell."""

from jupyter_server.services.kernels.kernelmanager import ServerKernelManager


class KitKernelManager(ServerKernelManager):
    """The server's `kernel_manager_class`, named in jupyter/config.py."""

    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        command = super().format_kernel_cmd(extra_arguments)
        return [*command, "--ext=kit"] if "ipykernel_launcher" in command else command
