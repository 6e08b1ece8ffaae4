"""Each pool of torchvision's networks gets a vector kernel, by each route."""

# REQUIRES: real-models
# RUN: %frameworks-python %s

import re

import torchvision

from harness import kernels, models, toolchain

# The pooling layers of each, and how many of them copy their input at 224x224.
NETWORKS = {
    "resnet18": (2, 0),
    "vgg11": (6, 1),
    "alexnet": (4, 1),
    "squeezenet1_1": (4, 0),
    "googlenet": (14, 0),
    "densenet121": (5, 0),
    "efficientnet_b0": (17, 0),
}
ROUTES = [("tosa", False), ("linalg", False), ("torch", True), ("onnx", True)]
OPTIONS = {"googlenet": {"aux_logits": False, "init_weights": False}}
WEIGHTS = "{-#"
LEFT_BEHIND = r"tosa\.\w+_pool2d|tosa\.reduce|linalg\.pooling|= pool\.|= .?torch\."
TRANSPOSE = r"(%\w+) = \w+\.transpose (?:ins\()?(%\w+)"
POOL = r"(%\w+) = pool\.\w+ (%\w+)"


def count_transpose_pairs(fused):
    transposes = re.findall(TRANSPOSE, fused)
    made, read = ({each[end] for each in transposes} for end in (0, 1))
    return sum(x in made and y in read for y, x in re.findall(POOL, fused))


pairs = 0
for name, (layers, copies) in NETWORKS.items():
    model = torchvision.models.get_model(name, **OPTIONS.get(name, {})).eval()
    for route, dynamic in ROUTES:
        exported = models.export_for(route, model, 224, dynamic).partition(WEIGHTS)[0]
        text, source = models.prepare(route, exported)
        lowered, remarks = kernels.explain(text, f"{source}-pool-to-vector{{explain}}")
        plans = [remark for remark in remarks if remark.startswith("lowered to")]
        print(f"{name} by {route}: {len(plans)} pools", flush=True)
        # An exporter may drop a pool that only copies.
        assert layers - copies <= len(plans) <= layers
        assert all(re.match(r"lowered to the (?!scalar)\w+ kernel", plan) for plan in plans), plans
        assert not re.findall(LEFT_BEHIND, lowered)
        fused = toolchain.optimize(text, f"convert-{source}-to-pool,pool-fuse")
        assert count_transpose_pairs(fused) == 0
        pairs += count_transpose_pairs(toolchain.optimize(text, f"convert-{source}-to-pool"))
assert pairs > 0, "no export had a pair of transposes to take away"
