import pytest

from orchestrator.probe import skip_reasons


@pytest.mark.parametrize(
    "message",
    [
        "input must be a CUDA tensor",
        "Not implemented on the CPU",
        "ROIPool is not implemented for CPU tensors",
        "CPU not supported",
        "CPU version is not implemented",
        "Deformable Conv is not supported on CPUs!",
        "This op only supports CUDA tensors",
        "Only CUDA tensors are supported",
        "expected input to be on cuda",
        "Expected a cuda device, but got: cpu",
        "Expected x.is_cuda() to be true, but got false.",
        "input.type().is_cuda() ASSERT FAILED at op.cpp:12",
        "roi_pool_forward_impl: implementation for device cpu not found.",
        "Could not run 'ops::nms' with arguments from the 'CPU' backend.",
        "Could not run 'ops::nms' with arguments from the 'CPUTensorId' backend.",
    ],
)
def test_having_no_cpu_path_excuses_the_cpu_alone(message):
    assert message in skip_reasons.for_message("train", "cpu", "RuntimeError: " + message)
    assert skip_reasons.for_message("cpu-gpu", "cuda", "RuntimeError: " + message)
    assert skip_reasons.for_message("train", "cuda", "RuntimeError: " + message) is None


@pytest.mark.parametrize(
    "message",
    [
        "_th_or not supported on CPUType for Bool",
        "\"roi_cpu\" not implemented for 'Half'",
        "roi forward cpu not implemented for 'Half'",
        "expected scalar type Half but found Float",
        "Unrecognized tensor type ID: AutogradCPU",
        "Expected !x.is_cuda() to be true, but got false.",
        "Could not run 'ops::nms' with arguments from the 'SparseCPU' backend.",
        "Not compiled with GPU support",
        "input must be contiguous",
    ],
)
def test_other_errors_are_not_excused(message):
    assert skip_reasons.for_message("fp16", "cpu", "RuntimeError: " + message) is None
