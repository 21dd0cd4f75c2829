"""What Kubernetes would make of the manifests."""

import re
from base64 import b64decode

DOMAIN = "roundhouse.svc.cluster.local"


def selects(selector, labels):
    expressions = selector.get("matchExpressions", [])
    assert all(expression["operator"] == "In" for expression in expressions)
    return selector.get("matchLabels", {}).items() <= labels.items() and all(
        labels.get(expression["key"]) in expression["values"] for expression in expressions
    )


class Cluster:
    def __init__(self, resources):
        self.resources = resources
        self.workloads = self.all("Deployment") | self.all("StatefulSet")

    def all(self, kind):
        return {each["metadata"]["name"]: each for each in self.resources if each["kind"] == kind}

    def specs(self, kind):
        return {name: each["spec"] for name, each in self.all(kind).items()}

    def labels(self, name):
        return self.workloads[name]["spec"]["template"]["metadata"]["labels"]

    def pod(self, name):
        return self.workloads[name]["spec"]["template"]["spec"]

    def container(self, name):
        (container,) = self.pod(name)["containers"]
        return container

    def ports(self, name):
        return {port["name"]: port["containerPort"] for port in self.container(name)["ports"]}

    def selected(self, selector):
        return [name for name in self.workloads if selects(selector, self.labels(name))]

    def data(self, name):
        """The contents of a ConfigMap or a Secret."""
        if secret := self.all("Secret").get(name):
            return {key: b64decode(value).decode() for key, value in secret["data"].items()}
        return self.all("ConfigMap")[name]["data"]

    def files(self, name):
        """The text of each mounted file, by its path."""
        volumes = {volume["name"]: volume for volume in self.pod(name)["volumes"]}
        found = {}
        for mount in self.container(name)["volumeMounts"]:
            volume = volumes.get(mount["name"], {})
            if source := volume.get("secret") or volume.get("configMap"):
                data = self.data(source.get("secretName") or source["name"])
                for item in source.get("items") or [{"key": key, "path": key} for key in data]:
                    found[f"{mount['mountPath']}/{item['path']}"] = data[item["key"]]
        return found

    def environment(self, name, number=0):
        """As in a pod, `$(NAME)` knows only the variables before it."""
        fields = {"metadata.name": f"{name}-{number}", "status.podIP": "192.0.2.1"}
        found = {}
        for source in self.container(name).get("envFrom", []):
            found |= self.data((source.get("configMapRef") or source["secretRef"])["name"])
        for variable in self.container(name).get("env", []):
            match variable:
                case {"value": value}:
                    value = re.sub(r"\$\((\w+)\)", lambda used: found[used[1]], value)
                case {"valueFrom": {"fieldRef": {"fieldPath": path}}}:
                    value = fields[path]
                case _:
                    secret = variable["valueFrom"]["secretKeyRef"]
                    data = self.data(secret["name"])
                    value = data.get(secret["key"], "") if secret.get("optional") else data[secret["key"]]
            found[variable["name"]] = value
        return found

    def hosts(self, name):
        """The host names of a StatefulSet's pods."""
        spec = self.workloads[name]["spec"]
        return [f"{name}-{number}.{spec['serviceName']}.{DOMAIN}" for number in range(spec["replicas"])]

    def allows(self, caller, callee, port):
        """None stands for anybody outside the namespace."""
        return (not caller or self._lets("Egress", caller, callee, port)) and (
            not callee or self._lets("Ingress", callee, caller, port)
        )

    def _lets(self, direction, own, other, port):
        policies = [
            policy
            for policy in self.specs("NetworkPolicy").values()
            if direction in policy["policyTypes"] and own in self.selected(policy["podSelector"])
        ]

        def matches(peer):
            if other is None:
                return "ipBlock" in peer
            return list(peer) == ["podSelector"] and other in self.selected(peer["podSelector"])

        return not policies or any(
            (not (peers := rule.get("from") or rule.get("to")) or any(map(matches, peers)))
            and port in [allowed["port"] for allowed in rule.get("ports", [{"port": port}])]
            for policy in policies
            for rule in policy.get(direction.lower(), [])
        )
