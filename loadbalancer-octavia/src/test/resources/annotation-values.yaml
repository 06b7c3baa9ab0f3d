# For each type of annotation, values that the parser and the admission policy must both accept or
# refuse. The tests also derive others from them. <3*ab> stands for ababab.
text:
  good: [anything, " ", "é\n'\""]
  bad: []
true or false:
  good: ["true", " False\n", "\u3000TRUE"]
  bad: ["yes", "1", " ", "true false", "true\u00a0"]
an ID:
  good: [6f1c2d3e-0000-4000-8000-00000000abcd, " a_b ", <64*a>]
  bad: [a b, a/b, " ", <65*a>]
a provider's name, such as amphora or ovn:
  good: [amphora, " OVN ", <64*a>]
  bad: [a.b, <65*a>]
true, v1, v2 or false:
  good: ["true", v1, " V2", "false"]
  bad: [v3, "2"]
repair, report or paused:
  good: [repair, " Report", paused]
  bad: [pause, "off"]
ROUND_ROBIN, LEAST_CONNECTIONS, SOURCE_IP or SOURCE_IP_PORT:
  good: [ROUND_ROBIN, least_connections, " SOURCE_IP ", SOURCE_IP_PORT]
  bad: [ROUND-ROBIN, SOURCE_IP_]
HTTP, HTTPS, TCP, TLS-HELLO, PING, UDP-CONNECT or SCTP:
  good: [HTTP, https, TCP, " TLS-HELLO", PING, UDP-CONNECT, SCTP]
  bad: [UDP, TLS_HELLO]
a DNS name:
  good: [shop.example.com, " A-1.Example ", 1.2.3, 256.1.1.1, 01.2.3.4, <126*a.>a]
  bad: [192.0.2.1, example.com., -a.com, a_b.com, "*.example.com", <126*a.>ab]
an IPv4 address:
  good: [192.0.2.1, " 0.0.0.0 ", 255.249.199.10]
  bad: [192.0.2.256, 192.0.02.1, 192.0.2, 192.0.2.1/32, "::1"]
CIDRs such as 10.0.0.0/8, separated by commas:
  good:
    - 10.0.0.0/8
    - " "
    - ",10.0.0.5/32, 0.0.0.0/0\n192.0.2.0/024,"
    - "::/0,2001:DB8::/32"
    - 1:2:3:4:5:6:7:8/128
    - 1:2:3:4:5:6:7::/112
    - 1:2:3::5:6:7:abcd/64
    - ::ffff:192.0.2.0/120
    - 1:2:3:4:5:6:1.02.003.4/96
    - ::00000001/128
    - <300*192.168.100.0/24,>
  bad: [",", 10.0.0.1, 10.0.0.0/33, 10.0.0/8, 010.0.0.0/8, 10.0.0.0/255.0.0.0, "::/129", 1::2::3/64, 10.0.0.0/8;::/0, "<300*192.168.100.0/24,>x"]
at most 100 tags of up to 255 characters, separated by commas, none starting with kube_service_ or occm_:
  good: ["a, b c,,team=x", not_occm_a, "a, <255*b> "]
  bad: [occm_keep, "a, Kube_Service_x", "a,<256*b>"]
a Barbican reference:
  good: ["https://barbican.example.com/v1/secrets/a ", <255*a>]
  bad: [a b, é, <256*a>]
at most 100 Barbican references, separated by commas:
  good: ["https://b.example/a, https://b.example/b\nc", ",", "<255*a>,b"]
  bad: ["a,é", "b,<256*a>"]
any of TLSv1, TLSv1.1, TLSv1.2, TLSv1.3, separated by commas:
  good: [TLSv1, "tlsv1.2 , TLSv1.3,", TLSv1.1, ","]
  bad: [TLSv1.4, TLSv1.2 TLSv1.3, SSLv3]
any of h2, http/1.1, http/1.0, separated by commas:
  good: ["H2, http/1.1", http/1.0]
  bad: [h3, h2;http/1.1]
OpenSSL's names, separated by colons, in at most 2,048 characters:
  good: ["ECDHE-RSA-AES128-GCM-SHA256:!aNULL:@SECLEVEL=2 ", <2048*a>]
  bad: ["a, b", <2049*a>]
a URL's path such as /healthz, without &, of at most 2,048 characters:
  good: [/, " /healthz?a=b;c=%20", /a//b, /<2047*a>]
  bad: [healthz, "/a?b&c", //host, /a b, "/a#b", /<2048*a>]
HTTP status codes such as 200, 200,204 or 200-299:
  good: ["200", "200, 204", " 200 - 299", "<15*200,>200"]
  bad: ["20", 2xx, "200,300-399", "<16*200,>200"]
a whole number from -1:
  good: ["-1", "0", " +10 ", "-0", "2147483647", "<17*0>1"]
  bad: ["-2", "2147483648", "1.5", 1e3, many, "<18*0>1"]
a whole number from 0:
  good: ["0", "-00", "050000", "2147483647", "1999999999"]
  bad: ["-1", 60s, "2147483650", "0x10"]
a whole number from 1:
  good: ["1", "+03", "2147483647"]
  bad: ["0", "-0", "+00", "3000000000"]
a Secret's name:
  good: [web-tls, " www.example.com ", <253*a>]
  bad: [Web, shop/web, -a, <254*a>]
at most 100 names of Secrets, separated by commas:
  good: [web-tls, "a.b, c,", ","]
  bad: [shop/web, a b, <254*a>]
a port's number or name:
  good: ["15021", " status-port"]
  bad: [Status, "80,81", <64*a>]
VIP or Proxy:
  good: [VIP, " proxy"]
  bad: [direct, "true"]
nodes or pods:
  good: [nodes, " Pods"]
  bad: [pod, "true"]
a name of lower-case letters, digits and hyphens, after NAMESPACE/ if it is another namespace's:
  good: [shop, " team-a/shop-1 ", <63*a>/<63*b>]
  bad: [Shop, a/b/c, -a, /a, <64*a>]
at most 100 namespaces separated by commas, or *:
  good: ["*", "team-a, team-b,", ",", <63*a>]
  bad: [team-*, a b, Team, <64*a>]
"a label selector such as pool=web,zone notin (a,b)":
  good: ["pool", "pool=", " pool = web , ", "a==b,c!=d", "!a.b/c", "zone in (a, b),c", "a notin (b,)", "a=1,a=2"]
  bad: ["pool: web", "a=b=c", "!a=b", "=web", "zone in ()", "zone in (a b)", "zone in (a", "zone in a", "a=b c,a=d"]
